"""A small card set, and ways to spoil it."""

import csv
import io

import pytest

from asobiba.games.bbqp.cards.faults import InvalidCards

CSV = """\
id,kind,name_ja,name_en,round,suit,points,grill,combo,effect,target,amount
M1,main,肩ロース①,"Chuck, smoked",1,beef,6,,,,,
M2,main,,Wings,2,chicken,0,,,,,
S1,side,焼きナス,,,,-1,yes,beef+2 chicken-1,,,
I1,item,温度計,Probe,,,,,,die_bonus,stock,2
I2,item,薪,Oak,,,,,,suit_bonus,beef,1
"""
TABLE = list(csv.reader(io.StringIO(CSV)))
ROWS = [{k: v for k, v in zip(TABLE[0], row, strict=True) if v} for row in TABLE[1:]]


def changed(card_id, **cells):
    return [row | cells if row["id"] == card_id else row for row in ROWS]


def faults_of(read, *arguments):
    with pytest.raises(InvalidCards) as caught:
        read(*arguments)
    return caught.value.faults
