"""Results as JUnit XML."""

from collections.abc import Sequence
from xml.etree import ElementTree

from .results import Result, Status, tally
from .text_report import failure_text


def junit_xml(results: Sequence[Result]) -> bytes:
    counts = tally(results)
    root = ElementTree.Element("testsuites")
    suite = ElementTree.SubElement(
        root,
        "testsuite",
        name="ishido-link conform",
        tests=str(len(results)),
        failures=str(counts["failed"]),
        errors="0",
        skipped=str(counts["skipped"] + counts["not_applicable"]),
        time=f"{sum(result.seconds for result in results):.3f}",
    )
    for result in results:
        case = result.case
        element = ElementTree.SubElement(
            suite,
            "testcase",
            classname=f"{case.role}.{case.requirements[0]}",
            name=case.id,
            time=f"{result.seconds:.3f}",
        )
        if result.reason:
            ElementTree.SubElement(element, "skipped", message=result.reason)
        if result.status is Status.FAILED:
            message = _xml_safe(f"expected {result.expected}, but got {result.actual}")
            ElementTree.SubElement(element, "failure", message=message).text = _xml_safe(failure_text(result))
    ElementTree.indent(root)
    xml: bytes = ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)
    return xml + b"\n"


def _xml_safe(text: str) -> str:
    return "".join(each if each.isprintable() or each == "\n" else "?" for each in text)
