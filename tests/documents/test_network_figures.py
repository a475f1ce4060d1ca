from itertools import combinations, product

import pytest

from quizgen.documents.figures.boxes import WIDEST
from quizgen.documents.figures.network import draw_network, network_lines
from quizgen.problems.pictures import Link, Network


@pytest.mark.parametrize("sizes", list(product([1, 2, 3], repeat=3)))
def test_labels_stay_apart_and_on_the_canvas(sizes):
    links = [Link(at, *ends, "-1.2345") for at in (0, 1) for ends in product(range(sizes[at]), range(sizes[at + 1]))]
    drawing = draw_network(Network("net", [["0.1234"] * size for size in sizes], links))
    spots = [label.spot for label in drawing.labels]
    assert len(spots) == sum(sizes) + len(links)
    assert [(a, b) for a, b in combinations(spots, 2) if abs(a[0] - b[0]) < 30 and abs(a[1] - b[1]) < 9] == []
    assert all(0 < x < drawing.width <= WIDEST and 0 < y < drawing.height for x, y in spots)


def test_as_text_a_unit_lists_what_leads_into_it():
    network = Network("net", [["a", "b"], ["c"]], [Link(0, 0, 0, "2"), Link(0, 1, 0, "3", is_strong=True)])
    assert list(network_lines(network))[-1].strip() == "c ← a (2), *b (3)"
