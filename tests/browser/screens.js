// The screens that the page must suit, beside the harness's laptop and tall phone.

const touched = (width, height) => ({ viewport: { width, height }, hasTouch: true, isMobile: true });

export const TABLET = touched(820, 1180);
export const SMALL_PHONE = touched(375, 553);
export const PHONE_ON_ITS_SIDE = touched(844, 390);
