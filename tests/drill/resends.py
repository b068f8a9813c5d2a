"""Ways to send a command badly. Each makes the player's move, and most say a line as well."""

import asyncio

from doorcard.table.commands import Act
from tests.drill.record import SERVERS


async def repeat(player, state):
    for command, id in _remark_and_move(player, state):
        await player.send(command, id)
        await player.send(command, id)


async def repeat_elsewhere(player, state):
    async with _second_line(player) as second:
        for command, id in _remark_and_move(player, state):
            await player.send(command, id)
            await player.send(command, id, second)


async def repeat_on_both(player, state):
    async with _second_line(player) as second:
        for command, id in _remark_and_move(player, state):
            await asyncio.gather(player.send(command, id), player.send(command, id, second))


async def race_two_moves(player, state):
    """As from two devices: different moves with different ids, of which one must be refused."""
    one, other = (Act(choice.action, state.turn) for choice in state.hand.choices[-2:])
    async with _second_line(player) as second:
        await asyncio.gather(player.send(one), player.send(other, line=second))


async def drop_while_sending(player, state):
    async def drop():
        await asyncio.sleep(player.rng.uniform(0, 0.01))
        player.line.drop()

    for command, id in _remark_and_move(player, state):
        await asyncio.gather(player.send(command, id), drop())


def _remark_and_move(player, state):
    return [(command, player.new_id()) for command in (player.remark(), player.choose(state))]


def _second_line(player):
    return player.line_to(next(name for name in SERVERS if name != player.server))
