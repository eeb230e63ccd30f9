FROM python:3.13-slim

WORKDIR /app
COPY . .
RUN pip install --no-cache-dir uv \
    && uv sync --locked --no-dev --no-editable --no-cache --compile-bytecode
RUN useradd --system tablescreen && install -d -o tablescreen -m 700 /data

ENV PATH=/app/.venv/bin:$PATH TABLESCREEN_DATA=/data
USER tablescreen
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz', timeout=15)"]
CMD ["tablescreen", "--no-browser"]
