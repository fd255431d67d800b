# Tercet behind Caddy, which gets and renews its certificate. See docs/hosts/container.md.
name: tercet

services:
  tercet:
    build: .
    restart: unless-stopped
    init: true
    # Tercet gives the requests in flight 15 s.
    stop_grace_period: 20s
    env_file: .env
    environment:
      TERCET_SITE_URL: https://${DOMAIN:?Put a line such as DOMAIN=tercet.example.org in .env}
      # Docker picks Caddy's address from these. Publish no port here, or others could pass for it.
      TERCET_TRUSTED_PROXY: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    volumes:
      - data:/var/lib/tercet

  caddy:
    image: caddy:2
    restart: unless-stopped
    ports:
      - "80:80"
      - "443:443"
      - "443:443/udp"
    configs:
      - source: caddyfile
        target: /etc/caddy/Caddyfile
    volumes:
      - certificates:/data

configs:
  caddyfile:
    content: |
      {
        admin off
        # These logs name the address of a failed request, which may hold a club's code or a mailed link.
        log {
          exclude http.log.error http.handlers.reverse_proxy
        }
      }
      ${DOMAIN} {
        reverse_proxy tercet:8000
      }

volumes:
  data:
  certificates:
