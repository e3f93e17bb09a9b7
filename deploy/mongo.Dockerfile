FROM mongo:8
COPY --chmod=755 mongo-start /usr/local/bin/
COPY --chmod=644 mongo-ready.js /usr/local/share/
USER mongodb
ENTRYPOINT ["mongo-start"]
