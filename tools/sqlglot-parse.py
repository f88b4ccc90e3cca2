"""Says what sqlglot reads in SQL expressions, and fails if it cannot.

Usage: python sqlglot-parse.py DIALECT < expressions.json > readings.json
"""

import json
import re
import sys

import sqlglot
from sqlglot import exp


# sqlglot takes this constant of Oracle's for a column.
CONSTANTS = {"BINARY_DOUBLE_INFINITY"}


def decode(text, escape):
    """Reads the UTF-16 codes after `escape`, which sqlglot leaves alone."""
    pattern = re.escape(escape) + "([0-9a-fA-F]{4})"
    units = re.sub(pattern, lambda match: chr(int(match[1], 16)), text)
    return units.encode("utf-16", "surrogatepass").decode("utf-16")


def text_of(node, dialect):
    """The text that a result stands for."""
    if isinstance(node, exp.Add):
        return text_of(node.left, dialect) + text_of(node.right, dialect)
    if isinstance(node, exp.Anonymous) and node.name == "UNISTR":
        return decode(node.expressions[0].name, "\\")
    return decode(node.name, "\\u") if dialect == "databricks" else node.name


def read(sql, dialect):
    (query,) = sqlglot.parse(f"SELECT {sql} AS result FROM t", read=dialect)
    (result,) = query.expressions
    branches = result.this.args.get("ifs", [])
    values = [branch.args["true"] for branch in branches]
    names = {node.name for node in query.find_all(exp.Column)}
    return {
        "columns": sorted(names - CONSTANTS),
        # Branches that stop the query are casts.
        "results": [
            text_of(v, dialect) for v in values if not isinstance(v, exp.Cast)
        ],
    }


expressions = json.load(sys.stdin.buffer)
json.dump([read(sql, sys.argv[1]) for sql in expressions], sys.stdout)
