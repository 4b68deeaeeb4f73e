from asobiba import Match
from asobiba.render.setup_text import house_rules


def test_the_room_for_pushing_out_is_given_area_by_area():
    rules = Match("bbqp", rules={"slots": [1, 2, 3, 4], "workers": [4, 4, 6, 8]}).rules
    assert house_rules("bbqp", 4, rules) == [
        ("Workers", "4, 4, 6, 8"),
        ("Pushing out", "Room for 1 in Pit stock, 2 in Main, 3 in Side and 4 in Item"),
    ]
