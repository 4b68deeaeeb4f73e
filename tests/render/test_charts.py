import csv
import io
import re

import pytest

from asobiba.render.charts import (
    NUMBER,
    PERCENT,
    SIGNED,
    DataRow,
    Dataset,
    Reading,
    ReferenceLine,
    bars,
    csv_bytes,
    grid,
    heat,
    histogram,
    trend,
)


def rate(value, reach=0.05):
    return Reading(value, value - reach, value + reach, PERCENT)


def test_a_figure_is_written_with_its_interval_and_never_as_minus_zero():
    assert PERCENT.said(rate(0.25)) == "25.0% (20.0 to 30.0%)"
    assert [SIGNED.text(value) for value in (-1.26, -0.01, 2)] == ["−1.3", "0.0", "+2.0"]
    assert PERCENT.said(None) == "—"


def test_bars_share_one_scale_with_their_line():
    drawn = bars(
        Dataset.listing("Wins", "Seat", {"a": rate(0.2), "b": rate(0.4)}),
        ReferenceLine(0.4, "even"),
    )
    starts = [float(x) for x in re.findall(r'<rect x="([\d.]+)%"', drawn)]
    short, long = (float(width) for width in re.findall(r'width="([\d.]+)%"', drawn))
    line = float(re.search(r'class="guide" x1="([\d.]+)%"', drawn)[1])
    assert long == pytest.approx(2 * short, abs=0.2)
    assert line == pytest.approx(starts[1] + long, abs=0.2)


def test_heat_shades_by_size_and_sign():
    cells = [Reading(value, value, value, SIGNED) for value in (-4, 0, 2)]
    drawn = heat(Dataset("t", "c", ["x", "y", "z"], [DataRow("r", cells)]))
    assert re.findall(r'data-shade="(-?\d)"', drawn) == ["-4", "0", "2"]


@pytest.mark.parametrize("draw", [bars, grid, heat, histogram])
def test_a_drawing_escapes_words_has_no_inline_style_and_survives_an_empty_cell(draw):
    drawn = draw(
        Dataset("<i>", "<i>", ["<i>"], [DataRow("<i>", [None], note="<i>", marks=["<i>"])])
    )
    assert "&lt;i&gt;" in drawn
    assert "<i>" not in drawn
    assert "style" not in drawn


def test_csv_opens_in_excel_with_numbers_as_numbers_and_formulas_as_text():
    rows = [
        DataRow("=1+1", [Reading(-0.5, -1, 0, SIGNED), "@x"], key="M01"),
        DataRow("牛", [None, -3]),
    ]
    data = csv_bytes(Dataset("t", "Card", ["Worth", "Was"], rows))
    assert data.startswith(b"\xef\xbb\xbf")
    assert list(csv.reader(io.StringIO(data.decode("utf-8-sig")))) == [
        ["Card", "id", "Worth", "Worth: low", "Worth: high", "Was"],
        ["'=1+1", "M01", "-0.5", "-1", "0", "'@x"],
        ["牛", "", "", "", "", "-3"],
    ]


def test_a_trend_puts_each_figure_at_its_height_and_skips_a_row_that_has_none():
    rows = [
        DataRow(label, [value and Reading(value, value - 1, value + 1, NUMBER)])
        for label, value in {"v1": 2, "v2": None, "<v3>": 10}.items()
    ]
    drawn = trend(Dataset("Figures", "Version", ["Score"], rows), 0)
    assert re.findall(r'<circle cx="(\S+)%" cy="(\S+)%"', drawn) == [
        ("38.5", "69.4"),
        ("79.5", "16.6"),
    ]
    assert 'aria-label="Score: v1 2.0, &lt;v3&gt; 10.0"' in drawn
