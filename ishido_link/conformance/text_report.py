"""Results as text for people."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from itertools import groupby

from .findings import Finding, findings_in
from .opponent.transcript import Line
from .results import Result, Status, feature_verdicts, tally

_VERDICTS = {
    "conforms": "Features that it conforms to",
    "fails": "Features that it fails",
    "incomplete": "Features not tested in full",
    "absent": "Features that it does not have",
}
_SHOWN_LINES = 30
_SHOWN_SKIPS = 24
_LONG_BYTES = re.compile(r"(?<==)<([0-9a-f]{8})[0-9a-f]{24,}>")


def summary_text(results: Sequence[Result], seed: str, seconds: float) -> Iterator[str]:
    yield from _skips_text(results)
    yield from _findings_text(findings_in(results))
    features: dict[str, list[str]] = {}
    for feature, verdict in feature_verdicts(results).items():
        features.setdefault(verdict, []).append(feature)
    if features:
        yield "\n".join(
            f"{text}: {', '.join(features[verdict])}"
            for verdict, text in _VERDICTS.items()
            if verdict in features
        )
    counts = ", ".join(
        f"{count} {status.replace('_', ' ')}"
        for status, count in tally(results).items()
        if count or status != "not_applicable"
    )
    yield f"{counts} in {seconds:.0f} s, with the seed {seed}"


def _skips_text(results: Sequence[Result]) -> Iterator[str]:
    """A paragraph for each reason for which cases were skipped."""
    names: dict[str, list[str]] = {}
    for result in results:
        if result.status is Status.SKIPPED:
            names.setdefault(result.reason, []).append(result.case.name)
    for reason, skipped in names.items():
        more = f" and {len(skipped) - _SHOWN_SKIPS} more" if len(skipped) > _SHOWN_SKIPS else ""
        listed = ", ".join(skipped[:_SHOWN_SKIPS]) + more
        wrapped = textwrap.wrap(
            listed, 100, initial_indent="  ", subsequent_indent="  ", break_on_hyphens=False
        )
        yield "\n".join([f"{len(skipped)} skipped: {reason}", *wrapped])


def _findings_text(findings: Sequence[Finding]) -> Iterator[str]:
    """Each finding's first failure in full, and the rest in brief."""
    for first, *following in (finding.failures for finding in findings):
        lines = [f"FAIL {failure_text(first)}"]
        if following:
            lines.append(f"  {len(following)} more probably fail for the same reason:")
        for result in following:
            brief = _LONG_BYTES.sub(r"<\1...>", f"expected {result.expected}, but got {result.actual}")
            lines += [f"    {result.case.id}: {brief}", f"      repeat: {result.repeat}"]
        yield "\n".join(lines)
    if findings and (len(findings) > 1 or len(findings[0].failures) > 1):
        yield f"Start with {findings[0].failures[0].case.id}: {findings[0].text}"


def failure_text(result: Result) -> str:
    case = result.case
    lines = [
        f"{case.id}: {case.title} (docs/protocol.md {', '.join(case.requirements)})",
        f"  expected: {result.expected}",
        f"  actual:   {result.actual}",
    ]
    if result.command:
        ended = "" if result.exit_status is None else f"  (ended with status {result.exit_status})"
        lines.append(f"  command:  {result.command}{ended}")
    if result.repeat:
        lines.append(f"  repeat:   {result.repeat}")
    exchange = list(_without_idle_heartbeats(result.exchange))
    if len(exchange) > _SHOWN_LINES:
        exchange[:-_SHOWN_LINES] = [f"... {len(exchange) - _SHOWN_LINES} earlier lines, which --json keeps"]
    details = {heading: text.splitlines() for heading, text in result.details.items()}
    for heading, body in (
        details | {"exchange": exchange, "the peer's stderr": result.stderr.splitlines()}
    ).items():
        if body:
            lines += [f"  {heading}:", *(f"    {line}" for line in body)]
    return "\n".join(lines)


def _without_idle_heartbeats(exchange: Sequence[Line]) -> Iterator[str]:
    for heartbeats, group in groupby(exchange, key=lambda line: line.is_heartbeat):
        run = [_LONG_BYTES.sub(r"<\1...>", str(line)) for line in group]
        if heartbeats and len(run) > 5:
            run[2:-2] = [f"        ... {len(run) - 4} more pings and pongs"]
        yield from run
