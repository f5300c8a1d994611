"""A server that analyses for many clients at once: server.py [PORT]

Ask it for http://127.0.0.1:8000/analyse?fen=...&depth=12
"""

import asyncio
import sys

import uvicorn
from fastapi import FastAPI, HTTPException, Request

import inlay

app = FastAPI()
pool = inlay.Pool()
MOST_SECONDS = 30


async def client_leaves(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        continue


@app.get("/analyse")
async def analyse(
    request: Request, fen: str = inlay.STARTING_FEN, depth: int = 10, timeout: float = MOST_SECONDS
) -> dict[str, object]:
    search = asyncio.create_task(pool.analyse_async(fen, depth=depth))
    # FastAPI goes on with a request whose client has left, unless it is told not to.
    leaving = asyncio.create_task(client_leaves(request))
    try:
        done, _ = await asyncio.wait(
            [search, leaving], timeout=min(MOST_SECONDS, timeout), return_when="FIRST_COMPLETED"
        )
        if search not in done:
            raise HTTPException(504, "the search took too long")
        return dict(search.result())
    except inlay.InputError as error:
        raise HTTPException(400, str(error)) from error
    finally:
        # To cancel a search is to stop it, which frees its engine for the next.
        search.cancel()
        leaving.cancel()


if __name__ == "__main__":
    uvicorn.run(app, host="127.0.0.1", port=int(sys.argv[1]) if len(sys.argv) > 1 else 8000)
