"""Runs an agent against a scripted model on loopback, and prints every request that the model got.

    python -m support.scripted_model CALLS COMMAND...

CALLS is a JSON list of [tool, arguments], or of [tool, arguments, namespace] for a tool that the client names in
another way. The model makes them in turn, and then says that it is done.
"""

import json
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from .servers import Running

PORT = 8123  # the network namespace is this process's own


def _namespace(call):
    return call[2] if len(call) > 2 else "mcp__entropy"


def _messages_events(call, number):
    """Anthropic's Messages API."""
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {"id": f"msg_{number}", "type": "message", "role": "assistant", "model": "scripted", "content": []}
    block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": "Done."}
    if call:
        block = {"type": "tool_use", "id": f"toolu_{number}", "name": f"{_namespace(call)}__{call[0]}", "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(call[1])}
    return [
        {"type": "message_start", "message": message | {"usage": usage}},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": "tool_use" if call else "end_turn"}, "usage": usage},
        {"type": "message_stop"},
    ]


def _responses_events(call, number):
    """OpenAI's Responses API."""
    item = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": "Done."}]}
    if call:
        item = {"type": "function_call", "call_id": f"call_{number}", "namespace": _namespace(call), "name": call[0]}
        item["arguments"] = json.dumps(call[1])
    return [
        {"type": "response.created", "response": {"id": f"resp_{number}"}},
        {"type": "response.output_item.done", "item": item},
        {"type": "response.completed", "response": {"id": f"resp_{number}"}},
    ]


def results_in(request):
    """What the model is shown of each tool call so far."""
    blocks = [
        block for each in request.get("messages", []) if isinstance(each["content"], list) for block in each["content"]
    ]
    shown = [block["content"] for block in blocks if block["type"] == "tool_result"]
    shown += [item["output"] for item in request.get("input", []) if item.get("type") == "function_call_output"]
    return [each if isinstance(each, str) else "".join(part.get("text", "") for part in each) for each in shown]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        number = len(results_in(request))
        # A client also asks the model for a title, with no tools or with a format for the answer.
        is_chat = request.get("tools") and "format" not in request.get("text", {})
        call = self.server.calls[number] if is_chat and number < len(self.server.calls) else None
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for event in (_responses_events if "input" in request else _messages_events)(call, number):
            self.wfile.write(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n".encode())

    def log_message(self, *_):
        pass


class _Model(Running, ThreadingHTTPServer):
    pass


if __name__ == "__main__":
    with _Model(("127.0.0.1", PORT), _Handler) as model:
        model.calls, model.requests = json.loads(sys.argv[1]), []
        subprocess.run(sys.argv[2:], stdin=subprocess.DEVNULL, stdout=sys.stderr, check=True, timeout=240)
    print(json.dumps(model.requests))
