"""How much a file may ask of us. Each limit is far above what a real cluster gives."""

from typing import Any

MIB = 2**20
LARGEST_FILE = 8192 * MIB
LARGEST_OBJECT = 32 * MIB
DEEPEST_NESTING = 200
LARGEST_EXPANSION = 8 * MIB
"""What aliases may add to one object."""
EXPANSION_RATIO = 100
"""Beyond that, how many times its own size aliases may add to a file."""

FILE_TOO_LARGE = f"larger than the limit of {LARGEST_FILE // MIB // 1024} GiB for one file"
OBJECT_TOO_LARGE = f"larger than the limit of {LARGEST_OBJECT // MIB} MiB for one object"
TOO_DEEP = f"nested deeper than the limit of {DEEPEST_NESTING} levels"
TOO_MANY_ALIASES = (
    f"aliases expand beyond the limit of {LARGEST_EXPANSION // MIB} MiB for one object, "
    f"or of {EXPANSION_RATIO} times the file"
)


def nesting(value: Any) -> int:
    """How many maps and lists lie inside each other. Level by level, so it needs no stack."""
    depth, level = 0, [value] if isinstance(value, dict | list) else []
    while level:
        depth += 1
        level = [
            child
            for parent in level
            for child in (parent.values() if type(parent) is dict else parent)
            if type(child) is dict or type(child) is list
        ]
    return depth
