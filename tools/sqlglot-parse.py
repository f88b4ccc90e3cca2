"""Says what sqlglot reads in SQL expressions, and fails if it cannot.

Usage: python sqlglot-parse.py DIALECT < expressions.json > readings.json
"""

import json
import sys

import sqlglot
from sqlglot import exp


def text_of(node):
    """The text that a result stands for."""
    if isinstance(node, exp.Add):
        return text_of(node.left) + text_of(node.right)
    if isinstance(node, exp.Anonymous) and node.name == "UNISTR":
        first, *rest = node.expressions[0].name.split("\\")
        units = first + "".join(chr(int(s[:4], 16)) + s[4:] for s in rest)
        return units.encode("utf-16", "surrogatepass").decode("utf-16")
    return node.name


def read(sql, dialect):
    (query,) = sqlglot.parse(f"SELECT {sql} AS result FROM t", read=dialect)
    (result,) = query.expressions
    branches = result.this.args.get("ifs", [])
    values = [branch.args["true"] for branch in branches]
    return {
        "columns": sorted({node.name for node in query.find_all(exp.Column)}),
        # Branches that stop the query are casts.
        "results": [text_of(v) for v in values if not isinstance(v, exp.Cast)],
    }


expressions = json.load(sys.stdin.buffer)
json.dump([read(sql, sys.argv[1]) for sql in expressions], sys.stdout)
