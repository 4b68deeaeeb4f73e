"""The authors' open questions: the experiments, their stored figures, and the answers."""
