# See docs/hosts/container.md.
FROM python:3.11-slim AS build
WORKDIR /opt/source
COPY . .
RUN python -m venv /opt/tercet \
    && /opt/tercet/bin/pip install --no-cache-dir --constraint requirements.txt .

FROM python:3.11-slim
COPY --from=build /opt/tercet /opt/tercet
ENV PATH=/opt/tercet/bin:$PATH
ENV TERCET_DATA_DIR=/var/lib/tercet
# A new volume takes its owner from this folder.
RUN install -d -o 10001 -g 10001 -m 700 /var/lib/tercet
USER 10001:10001
VOLUME /var/lib/tercet
EXPOSE 8000
# An upgrade backs up and migrates the database before the site answers.
HEALTHCHECK --start-period=5m CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
# With no shell in between, SIGTERM reaches Tercet, which finishes the requests in flight.
ENTRYPOINT ["tercet"]
CMD ["serve", "--host", "0.0.0.0"]
