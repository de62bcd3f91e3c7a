"""Deciding whether a claim may be made: optimal, unsolvable, a lower bound, a count or a map.

A question states a `Claim`, which names the promises that its answer used, and takes it to `uphold`
in `gate`. That explores a `Sample` of the problem by its plain rules, as far as the `Allowance`
permits, and applies the tests of those promises. `check` applies the same tests to a larger sample.
"""
