"""The web layer's limits, each set well above real use."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    body_bytes: int = 3 * 1024 * 1024
    """Room for a 2 MB record or card set, and the form around it."""
    head_bytes: int = 64 * 1024
    message_bytes: int = 16 * 1024
    messages_at_once: int = 200
    messages_a_second: float = 50
    new_tables_at_once: int = 1000
    """From one address. Loopback gets no more: behind a tunnel, it is everyone's."""
    new_tables_a_second: float = 1
    sockets: int = 4000
    connections: int = 8000
    patience_seconds: float = 20
    """How long a client may stall, in sending a request or in reading an answer."""
    ping_seconds: float = 20
    """Between a socket's pings, and how long it has to answer one."""
