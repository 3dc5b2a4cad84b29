# The full image has the compiler that SQLite's driver may need.
FROM node:22-bookworm AS build
WORKDIR /opt/tiletone
COPY package.json package-lock.json .npmrc ./
RUN npm ci --omit=dev --no-audit --no-fund

FROM node:22-bookworm-slim
WORKDIR /opt/tiletone
COPY --from=build /opt/tiletone/node_modules node_modules
COPY package.json tsconfig.json ./
COPY art art
COPY bin bin
COPY commands commands
COPY locales locales
COPY playground playground
COPY src src
RUN install -d -o node -g node /var/lib/tiletone
USER node
WORKDIR /var/lib/tiletone
VOLUME /var/lib/tiletone
ENTRYPOINT ["node", "/opt/tiletone/bin/tiletone.js"]
