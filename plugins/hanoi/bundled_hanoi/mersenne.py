"""The prime factors of 2^n - 1, quickly for n up to 64."""

from math import gcd

MOST_EXPONENT = 64


def prime_factors(exponent: int) -> list[int]:
    """Return the prime factors of 2^exponent - 1 in order, with repeats.

    A prime that first divides 2^d - 1 at d is 1 modulo d, and divides 2^n - 1 just when d
    divides n. So trial division can take the divisors of n in turn, in steps of d.

    >>> prime_factors(11)
    [23, 89]
    """
    rest = (1 << exponent) - 1
    if _passes_lucas_lehmer(exponent):
        return [rest]
    factors = []
    for order in range(2, exponent + 1):
        if exponent % order:
            continue
        candidate = 1
        while (part := gcd(rest, (1 << order) - 1)) > 1:
            candidate += order
            while part % candidate:
                candidate = part if candidate * candidate > part else candidate + order
            while rest % candidate == 0:
                factors.append(candidate)
                rest //= candidate
    return sorted(factors)


def _passes_lucas_lehmer(exponent: int) -> bool:
    """Say whether 2^exponent - 1 is a prime above 3."""
    term = 4
    for _ in range(exponent - 2):
        term = (term * term - 2) % ((1 << exponent) - 1)
    return term == 0
