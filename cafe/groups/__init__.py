"""Groups: a lasting link for a family or friends, with their tables, standings and talk."""

from __future__ import annotations

from ..table_requests import TableRequests
from ..worker import Worker
from .company import CompanyRequests
from .membership import MembershipRequests
from .service import Groups

__all__ = ["Groups", "add_groups"]


def add_groups(worker: Worker, tables: TableRequests) -> Groups:
    groups = Groups(worker)
    MembershipRequests(groups)
    CompanyRequests(groups, tables)
    return groups
