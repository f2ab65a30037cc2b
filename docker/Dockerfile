# From the top of the project: docker build -f docker/Dockerfile -t tactus .
ARG BASE=debian:bookworm-slim

FROM ${BASE} AS build
WORKDIR /source
# The packages come first, so that a change to the code does not install them again.
COPY scripts/lib scripts/lib
RUN bash -c 'source scripts/lib/common.sh && install_for_build'
COPY . .
# CMake reads these, if they are given.
ARG CC
ARG CMAKE_C_COMPILER_LAUNCHER
ARG TACTUS_WARNINGS_AS_ERRORS
# Not scripts/build, which would install Assimp for an importer that the image leaves out.
RUN cmake --preset release -DTACTUS_TESTS=OFF \
    && cmake --build build/release --target tactus \
    && strip build/release/bin/tactus

FROM ${BASE} AS build-web
ARG npm_config_registry
WORKDIR /source
COPY scripts/lib scripts/lib
COPY package.json package-lock.json ./
COPY clients/web/package.json clients/web/
RUN bash -c 'source scripts/lib/common.sh && install_for_web'
COPY . .
RUN scripts/build-web

# `--build-context viewer=DIR` takes one that is already built, and skips the stage above.
FROM scratch AS viewer
COPY --from=build-web /source/build/release/share/tactus/viewer /

FROM ${BASE}
RUN apt-get -qq update \
    && apt-get -qq install --yes --no-install-recommends libjansson4 libsodium23 libuv1 libzstd1 \
        libwebsockets17 libwebsockets-evlib-uv \
    && rm -rf /var/lib/apt/lists/* \
    && groupadd --gid 10001 tactus \
    && useradd --uid 10001 --gid tactus --no-create-home --shell /usr/sbin/nologin tactus \
    && install -d -o tactus -g tactus /replays
COPY --from=build /source/build/release/bin/tactus /usr/local/bin/
COPY --from=viewer / /usr/local/share/tactus/viewer

# Numbers, so that an orchestrator can tell that this is not root.
USER 10001:10001
VOLUME /replays
EXPOSE 7777/tcp 7777/udp 7778/tcp
HEALTHCHECK --interval=10s --timeout=5s --start-period=5s CMD ["tactus", "ping", "tcp://127.0.0.1:7777"]
# Beyond loopback the server starts only with a key (TACTUS_KEY, --key-file or --token-keys) or with --insecure.
ENTRYPOINT ["tactus", "serve", "--bind", "0.0.0.0", "--record", "/replays"]
CMD []
