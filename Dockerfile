FROM python:3.11-slim AS build
# Any value adds Dask: docker build --build-arg DASK=yes .
ARG DASK=
WORKDIR /build
COPY requirements.txt requirements-dask.txt requirements-sumo.txt ./
RUN python -m venv /opt/scenarist \
    && /opt/scenarist/bin/pip install --no-cache-dir -r "requirements${DASK:+-dask}.txt" -r requirements-sumo.txt
COPY . .
RUN /opt/scenarist/bin/pip install --no-cache-dir --no-deps . \
    && /opt/scenarist/bin/pip uninstall --yes pip \
    && find /opt/scenarist -type d -name tests -prune -exec rm -r {} + \
    && find /opt/scenarist -name "*.js.map" -delete

FROM python:3.11-slim
# SUMO's programs are linked to these, though nothing is drawn.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends libatomic1 libexpat1 libgl1 libx11-6 libxext6 libxrender1 \
    && rm -r /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home scenarist \
    && install -d -o scenarist -m 700 /data /var/cache/scenarist
COPY --from=build /opt/scenarist /opt/scenarist
# The cache stays writable, because numba compiles again on another model of processor.
ENV PATH=/opt/scenarist/bin:$PATH \
    SCENARIST_HOME=/data \
    NUMBA_CACHE_DIR=/var/cache/scenarist/numba \
    MPLCONFIGDIR=/var/cache/scenarist/matplotlib
USER 10001
WORKDIR /data
RUN python -c "import scenarist.workspace.warm_up as w; w.warm_everything()"
VOLUME /data
EXPOSE 8050
HEALTHCHECK --interval=30s --timeout=10s --start-period=30s \
    CMD ["python", "-c", "import urllib.request as u; u.build_opener(u.ProxyHandler({})).open('http://127.0.0.1:8050/healthz')"]
CMD ["scenarist", "serve", "--host", "0.0.0.0"]
