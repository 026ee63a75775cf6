"""A mock of a chat-completions server, on loopback."""

import json
import re
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

# How topics open in the bundled example, and in `invented_meeting`.
OPENINGS = ("Okay, thanks Bo", "All right, next up", "Great, thank you Dara", "Perfect. Okay", "okay next")


def completion(content, finish_reason="stop", **fields):
    """A status, a body and headers. Content that is not text is sent as JSON."""
    message = {"role": "assistant", "content": content if isinstance(content, str | None) else json.dumps(content)}
    return 200, json.dumps({"choices": [{"message": message, "finish_reason": finish_reason}], **fields}).encode(), {}


def material(request):
    return request["messages"][-1]["content"]


def numbered_lines(request):
    """The transcript's lines by their numbers."""
    return {int(number): text for number, text in re.findall(r"^(\d+)\|(.*)", material(request), re.M)}


def _subject(text):
    return max(re.findall(r"\w+", text.partition(": ")[2] or text), key=len, default="nothing")[:40]


def _described(line, text):
    subject = _subject(text)
    return {
        "line": line,
        "title": f"All about {subject}",
        "summary": f"They discuss {subject}.",
        "subtopics": [],
        "decisions": [{"line": line, "text": f"Keep {subject}."}],
        "actions": [{"line": line, "text": f"Check {subject}.", "owner": "Ana"}],
    }


def sensible_reply(request):
    """It starts chapters at `OPENINGS`, files them under the items in turn, and names each for a long word."""
    instructions = request["messages"][0]["content"]
    if "<chapters>" in material(request):
        return {"overview": "The team went through its topics."}
    if '"chapters"' not in instructions:
        return _described(1, material(request).partition("<transcript>\n")[2].partition("\n</")[0][:400])
    lines = numbered_lines(request)
    starts = [number for number, text in lines.items() if number == 1 or any(cue in text for cue in OPENINGS)]
    chapters = [_described(line, lines[line]) | {"kind": "topic", "agenda_item": n} for n, line in enumerate(starts, 1)]
    return {"chapters": chapters, "overview": "The team went through its topics."}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        self.server.last = self
        self.server.open.wait(60)
        answer = self.server.answer(request)
        status, body, headers = answer if isinstance(answer, tuple) else completion(answer)
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


class MockModel(ThreadingHTTPServer):
    """`answer(request)` gives a reply's content, or a status, a body and headers. Calls wait while `open` is clear."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url, self.open = f"http://127.0.0.1:{self.server_port}/v1", threading.Event()
        self.reset()

    def reset(self):
        self.requests, self.answer = [], sensible_reply
        self.open.set()

    def handle_error(self, *arguments):
        pass


@contextmanager
def mock_model(tls=None):
    with MockModel() as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield server
        server.open.set()
        server.shutdown()
