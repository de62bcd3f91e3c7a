"""A trader carries salt and silk between towns, on credit if need be."""

from collections import Counter
from dataclasses import dataclass, field

TOWNS = 6
PRICES = [{"salt": 1 + town % 3, "silk": 7 - town} for town in range(TOWNS)]
ROADS = ["ffh", "fhh", "fff", "hhf", "hfh", "hhh"]  # stretches of flat and of hill
FAIR = {"silk": 9}
JACKPOT = 40_000


@dataclass(frozen=True)
class Trader:
    town: int
    coins: int
    salt: int
    silk: int
    has_retired: bool = False


@dataclass(frozen=True, order=True)
class Bid:
    bidder: int = field(compare=False)
    price: int


START = Trader(0, 0, 0, 0)


def deals(trader):
    town, coins, salt, silk = trader.town, trader.coins, trader.salt, trader.silk
    prices = PRICES[town]
    for count in (-1, 1):
        left = coins
        left -= count * prices["salt"]  # purchase
        yield Trader(town, left, salt + count, silk), 1
        yield Trader(town, coins - count * prices["silk"], salt, silk + count), 1
    hills = Counter(ROADS[town])["h"]  # road
    yield Trader((town + 1) % TOWNS, coins, salt, silk), 1 + hills
    if town == 4 and silk == 6 and 25 < coins < 45:
        best = max(Bid(1, 30 + salt), Bid(2, 33))  # auction
        yield Trader(town, coins + best.price, salt, 5), 1
    if town == 2 and salt == 6 and silk > 0 and 40 < coins < 55:
        today = prices | FAIR  # fair
        yield Trader(town, coins + 3 * today["silk"], salt, silk - 1), 1


def moves(trader):
    if trader.has_retired:
        return
    if trader.coins > 1000:
        yield Trader(0, trader.coins, 0, 0, True), 1
        return
    for after, days in deals(trader):  # debt
        if -30 <= after.coins < 80 and 0 <= after.salt <= 6 and 0 <= after.silk <= 6:
            yield after, days
    if trader.town == 5 and trader.coins == 77:
        yield Trader(5, JACKPOT + trader.salt, 0, trader.silk), 1  # lottery
