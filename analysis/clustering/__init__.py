"""Clustering of a table's rows, and a fair comparison of methods. It knows nothing of traffic.

A study that compares the methods is a `study.ComparedStudy`, and calls `compare` on its `Dataset`.

Safe in a web worker: settings, dataset, results, space, split, trees, sampling and criteria. The
rest load numba or scikit-learn, and are for jobs only.

Labels count from 0, largest cluster first. The partition for a method, k and seed is the same
whether it is computed alone or in a sweep, and on any number of threads.
"""
