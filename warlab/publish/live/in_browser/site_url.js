// The address of the site's folder live/. These scripts are served from live/warlab/<hash>/.
export const SITE_URL = new URL("../..", import.meta.url);
