"""A stand-in for the page's worker. Each job crosses as JSON, as it does there."""

from importlib import import_module

from joodi.bots.jobs import decode_result, encode


class LocalWorker:
    def __init__(self):
        self.jobs = []

    async def run(self, job):
        self.jobs.append(job)
        return decode_result(job, import_module(f"joodi.{job.layer}.worker").answer(encode(job)))
