FROM node:26-slim AS build
WORKDIR /source
COPY . .
# Packing runs `prepare`, which installs the locked dependencies and bundles the CLI.
RUN npm pack && npm install --global --prefix /opt/chronosplit ./chronosplit-workspace-*.tgz

FROM node:26-slim
COPY --from=build /opt/chronosplit /opt/chronosplit
RUN install -d -o node -g node /data
USER node
# This address makes the server refuse to start without CHRONOSPLIT_TOKEN.
ENV PATH=/opt/chronosplit/bin:$PATH CHRONOSPLIT_DATA=/data CHRONOSPLIT_HOST=0.0.0.0 CHRONOSPLIT_PORT=8420
VOLUME /data
EXPOSE 8420
HEALTHCHECK CMD ["node", "-e", "fetch('http://127.0.0.1:' + process.env.CHRONOSPLIT_PORT + '/healthz').then((answer) => process.exit(answer.ok ? 0 : 1))"]
ENTRYPOINT ["chronosplit"]
CMD ["serve"]
