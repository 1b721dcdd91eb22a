"""The marking benchmark still answers every kind of part that its sheet has."""

import subprocess
import sys
from pathlib import Path

BENCHMARK = Path(__file__).parents[2] / "benchmarks/marking.py"


def test_its_class_earns_the_scores_that_it_expects():
    result = subprocess.run([sys.executable, BENCHMARK, "3"], capture_output=True, text=True)
    assert "Every score is right." in result.stdout, result.stderr
