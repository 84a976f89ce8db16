"""The lists of builtins and extensions in docs/quakec.md, from the engine's table."""

import re
from collections import defaultdict

from engine.quakec.builtins.table import ANY, BUILTINS, EXTENSIONS, Side

_GENERATED = re.compile(r"(?<=<!-- from the table -->\n).*(?=<!-- end -->)", re.DOTALL)
_CALLERS = {ANY: "both", Side.SERVER: "`progs.dat`", Side.HUD: "`csprogs.dat`"}


def with_builtins(page: str) -> str:
    """The page with its generated part up to date."""
    groups = defaultdict[tuple[str, Side], list[str]](list)
    for row in BUILTINS:
        groups[row.extension, row.sides].append(
            f"`{row.name}`" + f" {row.number}" * bool(row.number)
        )
    lines = ["| extension | for | names and numbers |", "|---|---|---|"]
    for (extension, sides), names in sorted(groups.items(), key=lambda group: group[0][0]):
        lines.append(
            f"| {extension and f'`{extension}`'} | {_CALLERS[sides]} | {', '.join(names)} |"
        )
    extensions = ", ".join(f"`{name}`" for name in sorted(EXTENSIONS))
    lines += ["", f"`checkextension` says yes to {extensions}.", ""]
    return _GENERATED.sub(lambda _: "\n".join(lines), page)
