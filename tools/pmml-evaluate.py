#!/usr/bin/env python
# Evaluates the PMML file in the first argument with pmml4s. Records come in as
# JSON, with each double as text in a list, and their outputs go out as JSON.
import json
import sys

from pypmml import Model


def unbox(value):
    return float(value[0]) if isinstance(value, list) else value


try:
    model = Model.fromFile(sys.argv[1])
    names = list(model.inputNames)
    outputs = [
        dict(model.predict({name: unbox(record[name]) for name in names}))
        for record in json.load(sys.stdin)
    ]
finally:
    Model.close()
json.dump(outputs, sys.stdout)
