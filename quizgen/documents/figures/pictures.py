"""Each sort of picture, as a drawing and as text."""

from quizgen.documents.figures.drawing import Drawing
from quizgen.documents.figures.network import draw_network, network_lines
from quizgen.documents.figures.plot import draw_plot
from quizgen.documents.figures.text_plot import text_plot
from quizgen.documents.figures.tree import draw_tree, tree_lines
from quizgen.problems.pictures import Network, Picture, Plot, Tree


def draw_picture(picture: Picture) -> Drawing:
    match picture:
        case Plot():
            return draw_plot(picture)
        case Tree():
            return draw_tree(picture)
        case Network():
            return draw_network(picture)


def picture_lines(picture: Picture) -> list[str]:
    match picture:
        case Plot():
            return text_plot(picture)
        case Tree():
            return list(tree_lines(picture.root))
        case Network():
            return list(network_lines(picture))
