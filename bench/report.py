"""How a figure is printed."""


def show(label: str, figure: str, target: str = "", holds: bool | None = None) -> None:
    verdict = "" if holds is None else f"  [{target}: {'holds' if holds else 'MISSED'}]"
    print(f"  {label:<48}{figure}{verdict}", flush=True)
