FROM node:20-bookworm-slim AS web
WORKDIR /src/web
COPY web/package.json web/package-lock.json ./
RUN npm ci
COPY web ./
RUN npm run build

FROM python:3.15-slim-trixie AS build
RUN pip install --no-cache-dir "uv>=0.13,<0.14"
WORKDIR /src
COPY pyproject.toml uv.lock hatch_build.py README.md ./
COPY shared shared
COPY services services
COPY --from=web /src/services/facedown_server/edge/static services/facedown_server/edge/static
RUN UV_PROJECT_ENVIRONMENT=/opt/facedown uv sync --locked --no-dev --no-editable --compile-bytecode

FROM python:3.15-slim-trixie
# A new volume takes its owner from the folder that it is first mounted on.
RUN useradd --uid 10001 --create-home facedown \
    && for name in nats postgres operator edge lobby engine ai log; do install -d -o facedown /secrets/$name; done \
    && install -d -o facedown /data /data-2 /data-3
COPY --from=build /opt/facedown /opt/facedown
ENV PATH=/opt/facedown/bin:$PATH
USER 10001
WORKDIR /home/facedown
EXPOSE 8000
CMD ["facedown", "up", "--host", "0.0.0.0", "--data-dir", "/data"]
