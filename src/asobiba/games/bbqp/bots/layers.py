"""The weights of the four networks: a row for each feature, and for each output."""

from enum import IntEnum
from typing import Annotated

from asobiba.core.structs import Array, Struct
from asobiba.games.bbqp.bots.board import (
    Roll,
    Turn,
)
from asobiba.games.bbqp.bots.dice import SIZES
from asobiba.games.bbqp.bots.network import Row, feature_count
from asobiba.games.bbqp.bots.offers import Moment, Offer
from asobiba.games.bbqp.bots.setting import Setting
from asobiba.games.bbqp.bots.standing import Standing
from asobiba.games.bbqp.cards.model import Area


class Trick(IntEnum):
    """The outputs of the placing network that follow the areas'."""

    REROLL = len(Area)
    NUDGE = len(Area) + 1


class Guts(IntEnum):
    """The outputs of the picking network that follow the sizes'."""

    PLAY = len(SIZES)
    PASS = len(SIZES) + 1


class Picking(Struct):
    setting: Annotated[Array[Row], feature_count(Setting)]
    turn: Annotated[Array[Row], feature_count(Turn)]
    outputs: Annotated[Array[Row], len(SIZES) + len(Guts)]


class Placing(Struct):
    setting: Annotated[Array[Row], feature_count(Setting)]
    standing: Annotated[Array[Row], feature_count(Standing)]
    turn: Annotated[Array[Row], feature_count(Turn)]
    roll: Annotated[Array[Row], feature_count(Roll)]
    outputs: Annotated[Array[Row], len(Area) + len(Trick)]


class Taking(Struct):
    """Its output is an offer's worth over that of sending the die to Appeal."""

    setting: Annotated[Array[Row], feature_count(Setting)]
    standing: Annotated[Array[Row], feature_count(Standing)]
    moment: Annotated[Array[Row], feature_count(Moment)]
    offer: Annotated[Array[Row], feature_count(Offer)]
    outputs: Annotated[Array[Row], 1]


class Forecasting(Struct):
    """Between rounds: the points that a seat has yet to gain, and how far off that may be."""

    setting: Annotated[Array[Row], feature_count(Setting)]
    standing: Annotated[Array[Row], feature_count(Standing)]
    outputs: Annotated[Array[Row], 2]


class Weights(Struct):
    picking: Picking
    placing: Placing
    taking: Taking
    forecasting: Forecasting
