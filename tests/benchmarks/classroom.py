"""A class on one server: python -m tests.benchmarks.classroom [STUDENTS] [LESSON]

Each student is a real kernel that has run the whole lesson, behind one Jupyter server. In place
of browsers, which run on the students' own machines, a light client speaks the live figure's
protocol over the server's WebSocket. So the delay is the server's share: from a move being sent
to its frame arriving. Memory is what a process shares with no other.
"""

import asyncio
import collections
import json
import math
import statistics
import struct
import sys
import tempfile
import time
import uuid

import psutil
from tornado.websocket import websocket_connect

from lesson_lib.exercises.notebook import code_cells, tags
from lesson_tools.edition import find_lesson, read
from tests.benchmarks.report import Row, print_table
from tests.browser.lab import Server

MOVES_A_SECOND = 60
IN_FLIGHT = 3  # as in js/link.js
DRAG_SECONDS = 8
IDLE_SECONDS = 20
PATIENCE = 120


class Student:
    async def connect(self, server):
        self.kernel = server.api("kernels", "POST")["id"]
        address = f"ws://127.0.0.1:{server.port}/api/kernels/{self.kernel}/channels"
        self._inbox = asyncio.Queue()  # always reading, or the server's pings would go unanswered
        self._socket = await websocket_connect(
            f"{address}?token={server.token}", on_message_callback=self._inbox.put_nowait
        )
        await self.execute("pass")
        (self.process,) = (p for p in psutil.Process().children(True) if self._is_mine(p))
        return self

    def _is_mine(self, process):
        return self.kernel in " ".join(process.cmdline())

    async def open_lesson(self, lesson):
        for cell in code_cells(lesson):
            canvases = await self.execute(cell.source)
            for canvas in canvases:
                self._post(canvas, type="hello", width=760)
                await self._answer()
            if "main-figure" in tags(cell) and not hasattr(self, "_canvas"):
                self._canvas = canvases[0]

    async def execute(self, code):
        """Run `code`, and return the ids of the live pictures that it made."""
        request = self._send("execute_request", code=code, silent=False)
        canvases = []
        while True:
            message, _ = await self._receive()
            content = message["content"]
            assert message["msg_type"] != "error", content
            if message["msg_type"] == "comm_open" and "settings" in content["data"]["state"]:
                canvases.append(content["comm_id"])
            is_ours = message["parent_header"].get("msg_id") == request
            if is_ours and content.get("execution_state") == "idle":
                return canvases

    async def drag(self):
        """Circle the pointer as fast as answers allow. Returns the delay of each new frame."""
        sent, delays = collections.deque(), []

        def move(kind):
            turn = time.perf_counter() * 4
            x, y = 0.27 + 0.15 * math.cos(turn), 0.5 + 0.3 * math.sin(turn)
            sent.append(time.perf_counter())
            self._post(self._canvas, type=kind, x=x, y=y)

        async def listen():
            while sent or time.perf_counter() < end:
                has_frame = await self._answer()
                delay = time.perf_counter() - sent.popleft()
                if has_frame:
                    delays.append(delay)

        end = time.perf_counter() + DRAG_SECONDS
        move("down")
        listening = asyncio.ensure_future(listen())
        while time.perf_counter() < end - 0.1:
            await asyncio.sleep(1 / MOVES_A_SECOND)
            if len(sent) < IN_FLIGHT and not listening.done():
                move("drag")
        await asyncio.sleep(end - time.perf_counter())
        if not listening.done():
            move("up")
        await listening
        assert delays, "the drag moved nothing"
        return delays

    def _post(self, canvas, **event):
        content = {"from": "benchmark", "events": [event]}
        self._send("comm_msg", comm_id=canvas, data={"method": "custom", "content": content})

    async def _answer(self):
        """Wait for the figure's next answer, and say whether it carries a frame."""
        while True:
            message, has_buffers = await self._receive()
            answer = message["content"].get("data", {}).get("content", {})
            if "to" in answer:
                assert "error" not in answer, answer["error"]
                return has_buffers

    def _send(self, kind, **content):
        header = {"msg_id": uuid.uuid4().hex, "msg_type": kind, "session": self.kernel}
        header |= {"username": "student", "version": "5.3"}
        envelope = {"header": header, "parent_header": {}, "metadata": {}, "channel": "shell"}
        self._socket.write_message(json.dumps(envelope | {"content": content}))
        return header["msg_id"]

    async def _receive(self):
        raw = await asyncio.wait_for(self._inbox.get(), PATIENCE)
        if isinstance(raw, str):
            return json.loads(raw), False
        _, start, end = struct.unpack("!III", raw[:12])  # a count, then the offset of each part
        return json.loads(raw[start:end]), True


def megabytes(processes):
    return statistics.mean(process.memory_full_info().uss for process in processes) / 1e6


async def idle_percent(processes):
    """Each one's share of a core while nobody touches anything, to the clock's resolution."""

    def seconds():
        return sum(sum(process.cpu_times()[:2]) for process in processes)

    await asyncio.sleep(2)
    before = seconds()
    await asyncio.sleep(IDLE_SECONDS)
    return 100 * max(seconds() - before, 0.01) / IDLE_SECONDS / len(processes)


async def measure(server, size, lesson):
    students = [await Student().connect(server) for _ in range(size)]
    kernels = [student.process for student in students]
    empty, empty_idle = megabytes(kernels), await idle_percent(kernels)
    own_server = megabytes([kernels[0].parent()])
    for student in students:
        await student.open_lesson(lesson)
    idle = await idle_percent(kernels)

    rows, alone = [], None
    for crowd in sorted({1, min(5, size), size}):
        drags = await asyncio.gather(*(student.drag() for student in students[:crowd]))
        delays = [1000 * delay for drag in drags for delay in drag]
        found = {
            "Median delay": (statistics.median(delays), "ms"),
            "95th percentile of delay": (statistics.quantiles(delays, n=20)[-1], "ms"),
            "Frames for each student": (len(delays) / crowd / DRAG_SECONDS, "/s"),
        }
        alone = alone or found
        for name, (value, unit) in found.items():
            work, more = f"{name}, {crowd} dragging", unit == "/s"
            rows.append(Row(work, "1 dragging", value, alone[name][0], unit, more_is_better=more))
    used, peer = megabytes(kernels), "an empty kernel"
    return [
        Row(f"Memory of each of {size} kernels", peer, used, empty, "MB"),
        Row("With a server each, as on a hub", peer, used + own_server, empty + own_server, "MB"),
        Row("Idle CPU of each kernel", peer, idle, empty_idle, "% of a core"),
        *rows,
    ]


def run(size=30, lesson="04"):
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        return asyncio.run(measure(server, int(size), read(find_lesson(lesson))))


if __name__ == "__main__":
    print_table(run(*sys.argv[1:]))
