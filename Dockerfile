FROM python:3.12-slim

COPY pyproject.toml README.md LICENSE /src/
COPY bot /src/bot
COPY cogs /src/cogs
COPY rules /src/rules
RUN pip install --no-cache-dir /src \
    && useradd --system --uid 10001 --home-dir /data nightledger \
    && install --directory --owner nightledger --mode 700 /data

USER nightledger
WORKDIR /data
ENV DATABASE_PATH=/data/nightledger.db
VOLUME /data
ENTRYPOINT ["nightledger"]
