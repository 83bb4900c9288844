# From the clone's root: docker build -f deploy/gateway.Dockerfile -t zoo-gateway .
FROM python:3.11-slim
RUN --mount=type=bind,target=/source,rw \
    pip install --no-cache-dir --constraint /source/constraints.txt /source
USER 65534
ENTRYPOINT ["zoo", "serve"]
