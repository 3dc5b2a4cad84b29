FROM node:26-slim
WORKDIR /opt/tiletone
COPY package.json package-lock.json .npmrc tsconfig.json ./
# From Node 22 on, every package comes ready built, so the image needs no compiler.
RUN npm ci --omit=dev --ignore-scripts --no-audit --no-fund
COPY art art
COPY bin bin
COPY commands commands
COPY locales locales
COPY playground playground
COPY src src
RUN ln -s /opt/tiletone/bin/tiletone.js /usr/local/bin/tiletone
RUN install -d -o node -g node /var/lib/tiletone
USER node
WORKDIR /var/lib/tiletone
VOLUME /var/lib/tiletone
ENTRYPOINT ["node", "/opt/tiletone/bin/tiletone.js"]
CMD ["start", "--require-token"]
