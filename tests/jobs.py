"""Stand-ins for the scheduler, which need no thread."""

from contextlib import contextmanager

from asobiba.core.slices import Job, this_job


class WatchedJob(Job):
    """Notes each pause, and calls `meanwhile` in it. It is pressed after `patience` pauses."""

    def __init__(self, meanwhile=lambda: None, patience=None):
        self.pauses, self.for_later = [], {}
        self._meanwhile, self._patience = meanwhile, patience

    def pause(self, progress):
        self.pauses.append(progress)
        self._meanwhile()

    def is_pressed(self):
        return self._patience is not None and len(self.pauses) >= self._patience

    def put_off(self, name, work):
        if self._patience is not None:
            self.for_later[name] = work
        return name in self.for_later


@contextmanager
def doing(job):
    token = this_job.set(job)
    try:
        yield job
    finally:
        this_job.reset(token)
