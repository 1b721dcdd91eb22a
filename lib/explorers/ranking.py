"""Explorers for the chapter on ranking metrics."""

import numpy as np
from matplotlib.figure import Figure

from lib.explorers import Slider, explorer
from lib.metrics import dcg, ndcg, precision_at_k
from lib.plots.ranking import plot_gains, plot_tie_ranges, plot_ties
from lib.plots.style import panels, subtitle

GRADES = np.array([3, 2, 0, 2, 0, 1, 0, 0, 1, 0])
FINE_SCORES = np.array([0.95, 0.87, 0.78, 0.66, 0.57, 0.45, 0.36, 0.28, 0.15, 0.05])


@explorer(
    "One relevant item adds less to DCG at each lower rank, and nothing beyond the cut-off.",
    height=3,
    rank=Slider("Rank of the relevant item", range(1, 11), start=2),
    k=Slider("Cut-off k", [1, 3, 5, 10], start=5),
)
def move_one_item(figure: Figure, rank: int, k: int) -> str:
    """A list of ten items, of which one is relevant."""
    relevance = np.arange(1, 11) == rank
    ax = plot_gains(relevance, k=k, ax=figure.subplots())
    ax.set_title("DCG falls at every step down the list, and is 0 beyond the cut-off")
    return (
        f"At rank {rank}, Precision@{k} is {precision_at_k(relevance, k=k):.2f} "
        f"and DCG@{k} is {dcg(relevance, k=k):.2f}."
    )


@explorer(
    "With fewer distinct scores more items tie, and NDCG depends more on the order of ties.",
    height=4.2,
    levels=Slider("Distinct scores", [1, 2, 3, 4, 5, 10], start=3),
    k=Slider("Cut-off k", [1, 3, 5, 10], start=5),
)
def coarsen_scores(figure: Figure, levels: int, k: int) -> str:
    """Ten items whose scores are rounded to a few levels, so that neighbours tie."""
    scores = np.floor(FINE_SCORES * levels)
    worst = float(ndcg(GRADES[np.lexsort((GRADES, -scores))], k=k))
    best = float(ndcg(GRADES[np.lexsort((-GRADES, -scores))], k=k))
    average = float(ndcg(GRADES, scores, k=k))

    title = "With fewer distinct scores, the order of ties matters more"
    items, spread = panels(1, title, rows=2, figure=figure, height_ratios=[3, 1])
    plot_ties(GRADES, scores, k=k, ax=items)
    subtitle(items, "Items in one box have the same score, and could come in any order")
    plot_tie_ranges({"": (worst, average, best)}, measure=f"NDCG@{k}", ax=spread)
    spread.set(xlim=(-0.16, 1.16), yticks=[])
    spread.spines["left"].set_visible(False)
    return (
        f"NDCG@{k} is {worst:.2f} in the worst tie order, {best:.2f} in the best, "
        f"and {average:.2f} on average."
    )
