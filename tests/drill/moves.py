"""Hears from the database of each move between tables, sooner than any player could."""

import psycopg

_TRIGGER = """
    CREATE FUNCTION announce_move() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        PERFORM pg_notify('moves', current_setting('application_name'));
        RETURN NULL;
    END $$;
    CREATE TRIGGER announce_move AFTER INSERT ON events FOR EACH ROW
    WHEN (NEW.kind IN ('Moved', 'TableBroken', 'FinalTableDrawn')) EXECUTE FUNCTION announce_move()
"""


def announce_moves(url):
    with psycopg.connect(url) as db:
        db.execute(_TRIGGER)


async def next_mover(url, seconds):
    """The server that commits the next move, before its tables have seated anyone. Or None."""
    async with await psycopg.AsyncConnection.connect(url, autocommit=True) as db:
        await db.execute("LISTEN moves")
        heard = [each.payload async for each in db.notifies(timeout=seconds, stop_after=1)]
    return next(iter(heard), None)
