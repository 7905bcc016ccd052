"""After a failed write, the peer's memory is ahead of its journal, so the driver must say nothing more."""

from unittest.mock import Mock

import pytest
import trio
from trio.testing import wait_all_tasks_blocked

from ishido_link import events
from ishido_link.net.driver import Driver
from ishido_link.protocol.outputs import Persist, Send
from ishido_link.protocol.wire.messages import Ping
from ishido_link.store.files import StoreError


async def test_nothing_is_written_sent_or_shown_after_a_failed_write(nursery):
    asked, shown = [], []
    peer = Mock(stopped=False, wake_in=lambda: 1000, outputs=lambda: asked.pop() if asked else [])
    connection, match_file = Mock(receive=trio.sleep_forever), Mock()

    async def bring_the_connection(serve):
        serve(connection)

    driver = Driver(peer, match_file, Mock(run=bring_the_connection), shown.append, nursery)
    nursery.start_soon(driver.run, lambda: None)
    await wait_all_tasks_blocked()

    def move(name):
        with driver.step():
            asked.append([Persist(name.encode()), Send(1, name.encode(), Ping(0)), events.Notice(name)])

    move("first")
    match_file.persist.side_effect = [StoreError("the disk is full"), None]
    with pytest.raises(StoreError, match="the disk is full"):
        move("second")
    move("third")  # from a task that runs before the error has cancelled it, when the disk has room again

    assert [call.args for call in connection.send.call_args_list] == [(b"first",)]
    assert shown == [events.Notice("first")]
    assert match_file.persist.call_count == 2
