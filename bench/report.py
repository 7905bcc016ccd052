"""How a figure is printed."""

from typing import NamedTuple


class Row(NamedTuple):
    figure: str
    values: list[str]  # ours, then greedy's
    target: str = ""
    met: bool = True


def show(label: str, figure: str, target: str = "", holds: bool | None = None) -> None:
    verdict = "" if holds is None else f"  [{target}: {'holds' if holds else 'MISSED'}]"
    print(f"  {label:<48}{figure}{verdict}", flush=True)
