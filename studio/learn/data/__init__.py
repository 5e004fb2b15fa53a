"""What is particular to learning on JSON, XML and embedded data. There, a value's place is its path of keys.

structure.py says which elements are records, and rules.py writes paths as CSS or XPath. leaves.py chooses a value's
rule, for examples, clicks, discovery and repair alike. index.py and placement.py find example values and their records;
buckets.py makes a bucket of them. sources.py is where learning from examples comes in, and clicks.py where clicks do.
"""
