"""Chapter 13's explorer: the repairs of a flawed study, made in any order."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from lib.explorers import Choice, Explorer, explorer
from lib.plots.audit import plot_versions


def repair_in_any_order(
    flaws: Sequence[str], results: Mapping[frozenset[str], ArrayLike]
) -> Explorer:
    """One switch for each flaw. ``results`` maps each set of repairs to its repetitions' F1.

    The study itself runs in the chapter, where the reader can see it and change it.
    """
    switches = {flaw: Choice(flaw.capitalize(), ["flawed", "repaired"]) for flaw in flaws}

    @explorer("What one repair does to F1 depends on the others.", height=3.6, **switches)
    def repair_the_flaws(figure: Figure, **states: str) -> str:
        repaired = frozenset(flaw for flaw in flaws if states[flaw] == "repaired")
        now = float(np.mean(np.asarray(results[repaired])))
        rows = {"the study as you have set it": results[repaired]}
        for flaw in flaws:
            change = "flawed" if flaw in repaired else "repaired"
            rows[f"with the {flaw} {change}"] = results[repaired ^ {flaw}]
        ax = plot_versions(
            rows,
            reference=now,
            title="The result if one flaw is repaired or put back",
            ax=figure.subplots(),
            xlim=(0, 1.05),
            xlabel="F1 on the test set",
        )
        ax.get_yticklabels()[0].set_fontweight("bold")
        return f"With {len(repaired)} of {len(flaws)} flaws repaired, the mean F1 is {now:.2f}."

    return repair_the_flaws
