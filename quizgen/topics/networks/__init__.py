"""Neural networks."""

TOPICS = ["forward-pass", "backprop", "convolution", "network-size"]
