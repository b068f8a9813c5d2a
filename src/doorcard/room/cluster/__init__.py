"""What a server needs only when several share one PostgreSQL database."""
