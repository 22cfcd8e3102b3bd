/* Stands in for devkitSMS's header: only what the manual's lines use. */
void SMS_waitForVBlank(void);
void SMS_loadBGPalette(const void *palette);
void SMS_loadSpritePalette(const void *palette);
