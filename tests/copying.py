"""The ways in which learning libraries copy an environment."""

import copy
import pickle


def pickled(value):
    return pickle.loads(pickle.dumps(value))


def sent_in_shared_memory(value):
    """As Ray sends it to a worker, whose arrays are then read-only."""
    buffers = []
    rest = pickle.dumps(value, protocol=5, buffer_callback=buffers.append)
    return pickle.loads(rest, buffers=[bytes(buffer.raw()) for buffer in buffers])


COPIERS = [copy.deepcopy, pickled, sent_in_shared_memory]
