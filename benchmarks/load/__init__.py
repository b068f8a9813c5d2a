"""A full server on real WebSockets: python -m benchmarks.load"""
