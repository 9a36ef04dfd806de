"""Finds the faults in comments that Doxygen passes over: check_reference.py XML_FOLDER"""

import sys
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree


def comment_of(name: ElementTree.Element) -> list[ElementTree.Element]:
    return name.findall("briefdescription/para") + name.findall("detaileddescription/para")


def faults_of(name: ElementTree.Element) -> Iterator[str]:
    for value in name.findall("enumvalue"):
        if not comment_of(value):
            yield f"the enumerator {value.findtext('name')} is not documented."
    for paragraph in comment_of(name):
        if "`" in "".join(paragraph.itertext()):
            yield "this comment's backticks do not pair up. Code cannot hold an apostrophe."
        if paragraph.find(".//emphasis") is not None:
            yield "a * or _ in this comment was taken for emphasis. Put its formula in backticks."


def main(folder: str) -> None:
    faults = {
        f"include/{place.get('file')}:{place.get('line', '1')}: error: {fault}"
        for path in Path(folder).glob("*.xml")
        for name in ElementTree.parse(path).iterfind(".//location/..")
        for place in name.findall("location")
        if not place.get("file", "").endswith(".md") and name.get("prot") != "private"
        for fault in faults_of(name)
    }
    sys.exit("\n".join(sorted(faults)) or 0)


if __name__ == "__main__":
    main(*sys.argv[1:])
