# The server and its workers. Build from the project's root: docker build -f packaging/Dockerfile .
FROM python:3.11-slim-bookworm AS server
COPY pyproject.toml README.md /source/
COPY studio /source/studio
COPY resources /source/resources
RUN pip install --no-cache-dir "/source[cluster]" \
    && rm -r /source \
    && useradd --create-home studio \
    && install -d -o studio -g studio -m 700 /data
ENV STUDIO_DATA=/data STUDIO_HOST=0.0.0.0
USER studio
VOLUME /data
EXPOSE 8750
ENTRYPOINT ["studio"]
CMD ["serve"]

# The same with Chromium, for the browser queue or for a server that works alone.
FROM server AS browser
USER root
RUN apt-get update \
    && apt-get install --yes --no-install-recommends chromium chromium-sandbox fonts-dejavu-core \
    && rm -r /var/lib/apt/lists/* \
    && pip install --no-cache-dir "playwright>=1.48"
USER studio
