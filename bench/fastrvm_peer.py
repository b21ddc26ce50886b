"""Times fastrvm on the sets that bench/relevance.js sends on standard input."""

import json
import sys
import time

import numpy as np
from fastrvm import RVC

results = []
for case in json.load(sys.stdin):
    train, test = np.array(case["points"]), np.array(case["test"])
    times = []
    while sum(times) < 0.5:
        start = time.perf_counter()
        model = RVC(kernel="rbf", gamma=case["width"] ** -2, fit_intercept=True)
        model.fit(train[:, :2], train[:, 2].astype(int))
        times.append(time.perf_counter() - start)
    error = np.mean(model.predict(test[:, :2]) != test[:, 2])
    results.append({"time": 1e3 * min(times), "error": 100 * error})
json.dump(results, sys.stdout)
