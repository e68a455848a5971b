FROM python:3.13-slim
COPY . /src
RUN pip install --no-cache-dir "/src[postgres]" && rm -r /src \
    && useradd --system --create-home --home-dir /data birdie
USER birdie
WORKDIR /data
VOLUME /data
# Docker cannot tell one exit status from another, so after a fault Birdie waits instead of looping.
ENV BIRDIE_DATABASE_URL=sqlite:////data/birdie.db BIRDIE_LINGER=1
ENTRYPOINT ["birdie"]
CMD ["run"]
