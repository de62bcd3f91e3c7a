"""Speed and memory, measured beside the yardsticks. Run `python3 -m benchmarks --help`."""
