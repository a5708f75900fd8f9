"""Where model work runs: a worker process with progress and cancel."""

from stylestudio.jobs.job import Job, JobFailed
from stylestudio.jobs.runner import Jobs

__all__ = ["Job", "JobFailed", "Jobs"]
